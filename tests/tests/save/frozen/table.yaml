"*": {colour: brown, speed: 1.5, sound: creak}
Shut:
  color: red
  glow: !Off
Passable:
  sound:
  speed: 2
  glow: {Pulse: {rate: 3}}
Opened:
"@north":
  Jammed: {speed: 0.5, sound: groan}
