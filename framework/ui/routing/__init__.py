"""Which Control gets an event: hover, focus, navigation, open popups and tooltips."""
