"""Everything that a user sees, as pure functions from results to HTML, SVG and text."""
