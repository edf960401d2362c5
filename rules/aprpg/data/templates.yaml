Goon: {capacity: 4, attacks: [Club]}
Gunman: {capacity: 4, attacks: [Pistol]}
Hound: {capacity: 3, speed: 9, attacks: [{name: Bite, harm: 2}]}
Marksman: {capacity: 4, speed: 4, attacks: [Rifle]}
Bruiser: {capacity: 7, speed: 5, attacks: [{name: Anchor Chain, harm: 4}]}
Ringleader: {capacity: 10, attacks: [{name: Sabre, harm: 4}, {name: Blunderbuss, harm: 3, range: close}]}
Bodyguard:
  ally: yes
  strong: 1
  traits: [Watchful]
  attacks: [Sword, Pistol]
