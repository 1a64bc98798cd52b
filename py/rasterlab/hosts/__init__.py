"""What runs sketches: the browser, the command line, the site and the documentation plug-ins."""
