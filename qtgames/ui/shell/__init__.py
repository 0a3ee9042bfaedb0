"""The shell is the window itself. It holds the menus, and joins the screens to each other."""
