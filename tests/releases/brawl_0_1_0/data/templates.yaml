Regular: {grit: 2}
Bouncer: {grit: 4, muscle: 1}
