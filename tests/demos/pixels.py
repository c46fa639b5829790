def colours_of(image):
    """Every colour in a picture, as "#rrggbb"."""
    return {"#{:02x}{:02x}{:02x}".format(*colour) for _, colour in image.convert("RGB").getcolors(1 << 24)}
