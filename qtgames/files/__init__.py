"""Files are read, checked and saved here, and a fault in one is put in words. No Qt."""
