"""From a user's file to the patients or studies in it."""
