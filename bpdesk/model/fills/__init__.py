"""What an input's empty cells stand for, where that is not a typical value: often that none of it was added."""
