type: dodge_screens:Night
children:
  Pond: {instance: pond.yaml}
  Edge:  # clockwise, just off the screen
    type: Path2D
    curve: {points: [[-40, -40], [1000, -40], [1000, 580], [-40, 580], [-40, -40]]}
    children:
      Roost: {type: PathFollow2D}
  Dew: {instance: dew.yaml, connections: {collected: drink}}
  Firefly: {instance: firefly.yaml, position: [480, 270], connections: {caught: end}}
  BatTimer: {type: Timer, wait_time: 0.8, autostart: true, connections: {timeout: release_bat}}
  ScoreTimer: {type: Timer, wait_time: 1, autostart: true, connections: {timeout: add_points}}
  Hud:
    type: CanvasLayer
    children:
      Score: {type: Label, text: "0", font_size: 44, font_color: "#f4ff9a", position: [24, 10]}
      Flare: {type: ActionPrompt, action: flare, template: "{} to flare", position: [24, 500], font_size: 20}
      Ending:
        type: Label
        visible: false
        position: [0, 190]
        size: [960, 0]
        font_size: 56
        horizontal_alignment: center
