import pytest
from hypothesis import given
from hypothesis import strategies as st

from framework import Vector2
from framework.platform.stretch import fit
from framework.scene.window_settings import WindowSettings

DESIGN = Vector2(800, 600)


@pytest.mark.parametrize(
    ("settings", "window", "size", "rectangle"),
    [
        ({}, (1920, 1080), (800, 600), (240, 0, 1440, 1080)),
        ({}, (800, 1000), (800, 600), (0, 200, 800, 600)),
        ({"aspect": "ignore"}, (1920, 1080), (800, 600), (0, 0, 1920, 1080)),
        ({"aspect": "expand"}, (1920, 1080), (1066, 600), (0, 0, 1920, 1080)),
        ({"aspect": "expand"}, (800, 1000), (800, 1000), (0, 0, 800, 1000)),
        ({"aspect": "keep_width"}, (1920, 1080), (800, 600), (240, 0, 1440, 1080)),
        ({"aspect": "keep_width"}, (800, 1000), (800, 1000), (0, 0, 800, 1000)),
        ({"aspect": "keep_height"}, (1920, 1080), (1066, 600), (0, 0, 1920, 1080)),
        ({"aspect": "keep_height"}, (800, 1000), (800, 600), (0, 200, 800, 600)),
        ({"scale_mode": "integer"}, (2560, 1440), (800, 600), (480, 120, 1600, 1200)),
        ({"scale_mode": "integer"}, (400, 400), (800, 600), (0, 50, 400, 300)),
        ({"scale_mode": "integer", "aspect": "expand"}, (2561, 1440), (1280, 720), (0, 0, 2560, 1440)),
        ({"stretch": "disabled"}, (1920, 1080), (1920, 1080), (0, 0, 1920, 1080)),
    ],
)
def test_each_mode(settings, window, size, rectangle):
    assert fit(WindowSettings(**settings), DESIGN, *window) == (Vector2(*size), *rectangle)


@pytest.mark.parametrize("density", [1, 1.25, 2])
def test_the_middle_of_the_window_is_the_middle_of_the_game(density):
    area = fit(WindowSettings(), DESIGN, round(1920 * density), round(1080 * density), density)
    assert area.point(960 * density, 540 * density) == Vector2(400, 300)
    assert not area.covers(239 * density, 540 * density)


@given(
    st.sampled_from(["disabled", "canvas_items", "viewport"]),
    st.sampled_from(["keep", "expand", "keep_width", "keep_height", "ignore"]),
    st.sampled_from(["fractional", "integer"]),
    *[st.integers(0, 5000)] * 2,
    *[st.integers(1, 2000)] * 2,
)
def test_the_whole_game_is_always_in_the_window(stretch, aspect, scale_mode, width, height, across, down):
    area = fit(
        WindowSettings(stretch=stretch, aspect=aspect, scale_mode=scale_mode), Vector2(across, down), width, height
    )
    assert 0 <= area.x < area.x + area.width <= max(width, 1)
    assert 0 <= area.y < area.y + area.height <= max(height, 1)
    assert stretch == "disabled" or (area.size.x >= across and area.size.y >= down)
    if scale_mode == "integer" and width >= across and height >= down:
        assert area.width % area.size.x == area.height % area.size.y == 0
