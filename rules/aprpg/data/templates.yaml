Goon: {capacity: 4, attacks: [Club]}
Gunman: {capacity: 4, attacks: [Pistol]}
Hound: {capacity: 3, speed: 9, attacks: [{name: Bite, harm: 2}]}
Marksman: {capacity: 4, speed: 4, attacks: [Rifle]}
Bruiser: {capacity: 9, speed: 5, attacks: [Maul]}
Ringleader: {capacity: 12, attacks: [{name: Sabre, harm: 3}, Shotgun]}
Bodyguard:
  ally: yes
  strong: 1
  traits: [Watchful]
  attacks: [Sword, Pistol]
