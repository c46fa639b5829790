"""Following a path."""

import pytest

import framework as fw
from tests.navigation.levels import agent_at, deck, elbow, room, walk
from tests.support.ui import heard

SIGNALS = "path_changed", "waypoint_reached", "target_reached", "navigation_finished"


@pytest.fixture
def agent():
    elbow(tree := fw.SceneTree())
    return agent_at(tree, (10, 80), target_position=(120, 190))


def test_it_finishes_without_reaching_a_target_off_the_map(agent):
    agent.target_position, reached, finished = (400, 150), heard(agent.target_reached), heard(agent.navigation_finished)
    walk(agent)
    assert (len(reached), len(finished)) == (0, 1) and agent.get_parent().position.distance_to((200, 150)) < 20


def test_a_target_set_before_there_is_a_map_is_found_later():
    agent = agent_at(tree := fw.SceneTree(), (10, 80), target_position=(120, 190))
    assert agent.get_next_path_position() == (10, 80) and not agent.is_navigation_finished()
    elbow(tree)
    assert agent.get_next_path_position() == (100, 100)


def test_a_change_to_the_map_gives_a_new_path(agent):
    assert agent.get_next_path_position() == agent.get_next_path_position() == (100, 100)
    agent.get_tree().root.add_child(
        fw.NavigationLink2D(start_position=(10, 50), end_position=(120, 180), travel_cost=0)
    )
    links = heard(agent.link_reached)
    assert agent.get_next_path_position() == (10, 50)
    walk(agent)
    assert [(each["link_entry_position"], each["link_exit_position"]) for each in links] == [((10, 50), (120, 180))]


@pytest.mark.parametrize("signal", ["target_reached", "navigation_finished"])
def test_a_listener_may_set_the_next_target(agent, signal):
    stops = [(190, 10), (10, 10)]
    getattr(agent, signal).connect(lambda: stops and agent.set_target_position(stops.pop(0)))
    walk(agent)
    assert agent.is_target_reached() and agent.get_parent().position.distance_to((10, 10)) < 10


@pytest.mark.parametrize("signal", SIGNALS)
def test_a_listener_may_ask_the_agent_anything(agent, signal):
    answers = []
    getattr(agent, signal).connect(
        lambda *_: answers.append((agent.get_next_path_position(), agent.is_target_reachable()))
    )
    walk(agent)
    assert agent.is_target_reached() and len(answers) == (3 if signal == "waypoint_reached" else 1)


@pytest.mark.parametrize("signal", SIGNALS)
def test_it_goes_on_after_a_listener_has_raised(agent, signal):
    getattr(agent, signal).connect(lambda *_: 1 / 0, one_shot=True)
    with pytest.raises(ZeroDivisionError):
        walk(agent)
    walk(agent)
    assert agent.is_target_reached() and agent.is_navigation_finished()


@pytest.mark.parametrize("signal", SIGNALS)
def test_a_listener_may_free_it(agent, signal):
    class Driver(fw.Node):
        def _physics_process(self, delta):
            if fw.is_instance_valid(agent):
                body.position = body.position.move_toward(agent.get_next_path_position(), 10)

    body, tree = agent.get_parent(), agent.get_tree()
    getattr(agent, signal).connect(lambda *_: agent.free())
    tree.root.add_child(Driver())
    fw.Driver(tree).step(30)
    assert not body.get_children()


def test_it_needs_a_parent_that_has_a_place():
    room(tree := fw.SceneTree(), 0, 0, 9, 9)
    agent = tree.root.add_child(fw.NavigationAgent2D(target_position=(5, 5), avoidance_enabled=True))
    tree.step()
    with pytest.raises(RuntimeError, match="directly below the Node2D"):
        agent.get_next_path_position()


def test_a_height_offset_brings_the_path_up_to_its_parent():
    deck(tree := fw.SceneTree(), 0, 0, 20, 20)
    agent = agent_at(tree, (1, 2, 1), target_position=(15, 2, 15), path_height_offset=-2)
    assert agent.get_next_path_position() == (15, 2, 15)
    walk(agent, 0.5)
    assert agent.is_target_reached()
