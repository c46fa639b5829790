"""A complete rig, and things for it to work."""

import framework as fw


def build_rig(tree, kind=fw.XROrigin3D, **properties):
    """With `camera`, and `controllers`, `rays` and `grabbers` by hand."""
    rig = kind(**properties)
    rig.camera = rig.add_child(fw.XRCamera3D())
    rig.controllers = [rig.add_child(fw.XRController3D(hand=hand)) for hand in fw.Hand]
    rig.rays = [each.add_child(fw.XRRayInteractor()) for each in rig.controllers]
    rig.grabbers = [each.add_child(fw.XRGrabber()) for each in rig.controllers]
    return tree.root.add_child(rig)


def add_cube(tree, position, **properties):
    shape = fw.BoxShape3D(size=(0.1, 0.1, 0.1))
    return tree.root.add_child(fw.XRGrabbable3D(shape=shape, position=position, **properties))


def add_wall(tree, z):
    return tree.root.add_child(fw.StaticBody3D(shape=fw.BoxShape3D(size=(20, 20, 0.1)), position=(0, 0, z)))


def add_panel(tree, position=(0, 1.5, -2)):
    """With a `button`, its `clicks`, and a `slider`."""
    panel = fw.Panel3D(width=1.0, resolution=(400, 300), position=position)
    panel.button = panel.viewport.add_child(fw.Button(text="Go", position=(20, 20), size=(160, 80)))
    panel.slider = panel.viewport.add_child(fw.HSlider(position=(20, 200), size=(360, 40), value=50))
    panel.clicks = listen(panel.button.pressed)
    return tree.root.add_child(panel)


def listen(signal):
    """A list that grows by each emission's argument, or by a tuple if it has not exactly one."""
    heard = []
    signal.connect(lambda *arguments: heard.append(arguments[0] if len(arguments) == 1 else arguments))
    return heard
