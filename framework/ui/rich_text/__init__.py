"""`RichTextLabel`: its content, the BBCode that writes it, and how that is laid out and drawn."""
