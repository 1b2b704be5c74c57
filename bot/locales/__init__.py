"""The gettext catalogues, named by Discord locale codes, and what keeps them in step with the source."""
