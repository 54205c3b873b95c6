"""The workspace's database: schema, migrations and all SQL."""
