import pytest

import framework as fw
from tests.support.ui import heard


def test_one_instance_is_placed_alone():
    many = fw.MultiMesh(instance_count=2)
    changes, placed = heard(many.changed), fw.Transform3D(fw.Basis((0, 2, 0), (-1, 0, 0), (0, 0, 3)), (4, 5, 6))
    many.set_instance_transform(1, placed)
    assert [many.get_instance_transform(each) for each in (0, 1)] == [fw.Transform3D.IDENTITY, placed]
    assert many.buffer[1].tolist() == [0, -1, 0, 4, 2, 0, 0, 5, 0, 0, 3, 6, 1, 1, 1, 1] and len(changes) == 1
    for index in -1, 2:
        with pytest.raises(IndexError, match="instance_count is 2"):
            many.set_instance_transform(index, placed)


def test_scaling_a_node_multiplies_its_scale_and_keeps_its_angles():
    node = fw.Node3D(rotation=(0, 4, 0), scale=(1, 2, 3))
    node.scale_object_local((-1, 0, 2))
    assert (node.scale, node.rotation) == ((-1, 0, 6), (0, 4, 0))
