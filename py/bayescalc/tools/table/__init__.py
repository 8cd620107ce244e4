"""The 2x2 calculator of Giavarina, Pistolato and Dorizzi (2007)."""
