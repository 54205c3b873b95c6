"""Each user's interests, saved searches and feed."""
