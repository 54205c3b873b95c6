"""Reading files as text, rows and archives' members. Nothing here touches a workspace."""
