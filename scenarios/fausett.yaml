# Numbers from course notes with the AND example usually credited to Fausett.
title: AND (Fausett)
description:
  en: >-
    Outputs -1 and +1, an undecided band around 0, and the update rate·target·x. The example
    usually credited to Fausett.
  es: >-
    Salidas -1 y +1, una banda de empate en torno a 0 y la corrección tasa·deseada·x. Es el
    ejemplo que suele atribuirse a Fausett.
outputs: bipolar
tie: undecided
band: 0.2
update: target
weights: zeros
patterns:
  - {inputs: [1, 1], target: 1}
  - {inputs: [1, 0], target: -1}
  - {inputs: [0, 1], target: -1}
  - {inputs: [0, 0], target: -1}
