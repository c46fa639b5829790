extends "lists.gd"
## The Godot side of ../bench_sound.py.


func silence(seconds: int) -> AudioStreamWAV:
	var stream := AudioStreamWAV.new()
	var data := PackedByteArray()
	data.resize(seconds * 44100 * 4)
	stream.format = AudioStreamWAV.FORMAT_16_BITS
	stream.stereo = true
	stream.data = data
	return stream


func bench_sound_play(size: int) -> float:
	var stream := silence(1)
	var players: Array[AudioStreamPlayer] = []
	for index in size:
		players.append(AudioStreamPlayer.new())
		players[index].stream = stream
		add_child(players[index])
	return await best(func(reps: int) -> void:
		for i in reps:
			for player in players:
				player.play()
			await frames(1))


func bench_sound_follow(size: int) -> float:
	var stream := silence(1)
	stream.loop_mode = AudioStreamWAV.LOOP_FORWARD
	stream.loop_end = 44100
	for index in size:
		var player := AudioStreamPlayer2D.new()
		player.stream = stream
		add_child(player)
		player.play()
	return await best(func(reps: int) -> void:
		await frames(reps))


func bench_sound_load(size: int) -> float:
	silence(size).save_to_wav("user://bench.wav")
	return await best(func(reps: int) -> void:
		for i in reps:
			AudioStreamWAV.load_from_file("user://bench.wav"))
