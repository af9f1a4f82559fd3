"""What runs inside a page's kernel, to turn its figures and explorers into HTML."""
