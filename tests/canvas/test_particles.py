import pytest

import framework as fw
from tests.canvas.pictures import BLUE, GREEN, RED, at, bounds, center, quarters

STILL = {"gravity": (0, 0), "scale_amount_min": 4, "position": (50, 40)}


@pytest.mark.parametrize("rate", [30, 60, 144])
def test_a_steady_emitter_keeps_its_amount_alive_at_any_frame_rate(add, driver, rate):
    emitter = add(fw.CPUParticles2D(amount=100))
    driver.step(rate // 2, 1 / rate)
    assert emitter.get_particle_count() == 50
    driver.step(2 * rate, 1 / rate)
    assert emitter.get_particle_count() == pytest.approx(100, abs=1)
    emitter.emitting = False
    driver.step(rate, 1 / rate)
    assert emitter.get_particle_count() == 0


@pytest.mark.parametrize(("explosiveness", "seconds"), [(1, 0.5), (0, 0.95)])
def test_a_one_shot_finishes_on_time_and_can_fire_again(add, tree, driver, explosiveness, seconds):
    emitter, times = add(fw.CPUParticles2D(one_shot=True, explosiveness=explosiveness, lifetime=0.5, amount=10)), []
    emitter.finished.connect(lambda: times.append(tree.time))
    driver.wait(2)
    assert not emitter.emitting
    emitter.emitting = True
    driver.wait(2)
    assert times == pytest.approx([seconds, 2 + seconds], abs=0.02)


def test_particles_fly_and_fall(add, driver):
    flight = {"spread": 0, "initial_velocity_min": 60, "gravity": (0, 80)}
    add(fw.CPUParticles2D(amount=1, **STILL | flight))
    driver.wait(0.5)
    assert tuple(center(driver)) == pytest.approx((80, 50), abs=0.6)


@pytest.mark.parametrize(("is_local", "x"), [(False, 50), (True, 80)])
def test_particles_stay_behind_unless_they_are_local(add, driver, is_local, x):
    emitter = add(fw.CPUParticles2D(amount=1, local_coords=is_local, **STILL))
    driver.step()
    emitter.position = (80, 40)
    driver.step()
    assert bounds(driver) == (x - 2, 38, x + 2, 42)


def test_colour_scale_and_frame_follow_a_particles_life(add, driver):
    add(fw.CPUParticles2D(amount=1, color_ramp=["red", "blue", "red"], scale_amount_curve=[1, 3], **STILL))
    driver.wait(0.5)
    assert (at(driver, (50, 40)), bounds(driver)) == (BLUE, (46, 36, 54, 44))
    add(fw.CPUParticles2D(amount=1, texture=quarters(), hframes=2, vframes=2, **STILL))
    assert [driver.wait(0.2) or at(driver, (50, 40)) for _ in range(3)] == [RED, GREEN, BLUE]


def test_the_same_seed_gives_the_same_particles_within_their_shape():
    def picture(seed):
        driver = fw.Driver(fw.SceneTree((100, 80), seed=seed))
        driver.tree.root.clear_color = fw.Color.BLACK
        shape = {"emission_shape": fw.EmissionShape.RECTANGLE, "emission_rect_extents": (30, 10)}
        driver.tree.root.add_child(fw.CPUParticles2D(amount=200, preprocess=1e6, **STILL, **shape))
        driver.step()
        return driver.screenshot()

    assert picture(1) == picture(1) != picture(2)
    assert picture(1).getbbox() == pytest.approx((18, 28, 82, 52), abs=2)


@pytest.mark.parametrize(
    ("force", "expected"),
    [
        ({"damping_min": 80}, (70, 40)),
        ({"linear_accel_min": 80}, (90, 40)),
        ({"radial_accel_min": -80, "radial_accel_max": -80}, (70, 40)),
        ({"initial_velocity_min": 0, "orbit_velocity_min": 0.5}, (50, 30)),
    ],
)
def test_forces(add, driver, force, expected):
    start = {"emission_shape": fw.EmissionShape.POINTS, "emission_points": [(10, 0)], "spread": 0}
    add(fw.CPUParticles2D(amount=1, **STILL | start | {"initial_velocity_min": 40} | force))
    driver.wait(0.5)
    assert tuple(center(driver)) == pytest.approx(expected, abs=1)


@pytest.mark.parametrize("rate", [10, 30, 144])
@pytest.mark.parametrize("force", [{"damping_min": 200}, {"gravity": (-200, 0)}])
def test_particles_fly_as_far_at_any_frame_rate(add, driver, rate, force):
    add(fw.CPUParticles2D(amount=1, spread=0, initial_velocity_min=100, **STILL | force))
    driver.step(rate // 2, 1 / rate)
    assert tuple(center(driver)) == pytest.approx((75, 40), abs=0.6)


def test_a_process_material_gives_the_picture_of_the_same_values_on_a_node(add, driver):
    emitter = {"position": (50, 40), "amount": 30, "use_fixed_seed": True}
    shared = {"spread": 60, "initial_velocity_max": 40, "color_ramp": ["red", "blue"], "emission_shape": 3}
    flat = {"gravity": (0, 30), "direction": (0, -1), "emission_rect_extents": (20, 2), "scale_amount_curve": [1, 3]}
    cpu = add(fw.CPUParticles2D(**emitter, **shared, **flat, scale_amount_min=2))
    driver.step(40)
    expected = driver.screenshot().tobytes()
    assert bounds(driver)
    cpu.free()
    material = fw.ParticleProcessMaterial(
        **shared, gravity=(0, 30, 0), direction=(0, -1, 0), emission_box_extents=(20, 2, 9), scale_curve=[1, 3]
    )
    material.scale_min = 2
    add(fw.GPUParticles2D(**emitter, process_material=material))
    driver.step(40)
    assert driver.screenshot().tobytes() == expected


def test_a_new_process_material_falls_downwards(add, driver):
    material = fw.ParticleProcessMaterial(scale_min=4)
    add(fw.GPUParticles2D(position=(50, 10), amount=1, lifetime=2, process_material=material))
    driver.step(60)
    assert tuple(center(driver)) == pytest.approx((50, 10 + 98 / 2), abs=1)


def test_nothing_is_emitted_without_a_process_material(add, driver):
    emitter = add(fw.GPUParticles2D())
    driver.step(30)
    assert emitter.get_particle_count() == 0
    emitter.process_material = fw.ParticleProcessMaterial()
    driver.step(30)
    assert emitter.get_particle_count() == 4
    emitter.process_material = None
    driver.step()
    assert emitter.get_particle_count() == 0


def test_a_curve_texture_is_grey_by_its_curve(add, driver):
    add(fw.Sprite2D(texture=fw.CurveTexture([0, 1], 100), centered=False))
    assert at(driver, (25, 0))[:3] == pytest.approx((64, 64, 64), abs=1)
