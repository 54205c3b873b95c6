"""The pages. They read through the API's own functions, and their forms post to the API."""
