title: {en: Kohonen's map, es: Mapa de Kohonen}
description:
  en: >-
    Nine competing neurons are tied in a grid. It starts crumpled, and unfolds over made-up
    points.
  es: >-
    Nueve neuronas que compiten están atadas en una rejilla. Empieza arrugada y se despliega sobre
    unos puntos inventados.
rule: competitive
neurons: [3, 3]
neighbourhood: gaussian
radius: 1.2
radius_decay: 0.85
rate: 0.2
max_epochs: 10
decimals: 2
weights:
  y1: {w1: 5, w2: 5}
  y2: {w1: 3, w2: 3}
  y3: {w1: 7, w2: 6}
  y4: {w1: 4, w2: 7}
  y5: {w1: 6, w2: 3}
  y6: {w1: 3, w2: 5}
  y7: {w1: 7, w2: 4}
  y8: {w1: 5, w2: 7}
  y9: {w1: 4.5, w2: 3}
patterns:
  - {inputs: [1.2, 3.3]}
  - {inputs: [3, 5]}
  - {inputs: [2.7, 6.8]}
  - {inputs: [9.2, 0.9]}
  - {inputs: [4.7, 7.2]}
  - {inputs: [0.7, 7]}
  - {inputs: [4.8, 8.8]}
  - {inputs: [6.8, 7.3]}
  - {inputs: [3, 2.8]}
  - {inputs: [7, 5.1]}
  - {inputs: [5.1, 4.8]}
  - {inputs: [1.3, 9.1]}
  - {inputs: [1.1, 1.1]}
  - {inputs: [8.9, 7.1]}
  - {inputs: [8.9, 2.8]}
  - {inputs: [6.9, 3.3]}
  - {inputs: [7.1, 9.3]}
  - {inputs: [3.2, 0.8]}
  - {inputs: [8.7, 9.1]}
  - {inputs: [7.3, 1.2]}
  - {inputs: [8.8, 4.7]}
  - {inputs: [5.2, 2.8]}
  - {inputs: [2.9, 9.2]}
  - {inputs: [1.1, 5.3]}
  - {inputs: [5.2, 0.8]}
notes:
  0:
    en: >-
      The neurons stand on a grid of 3 rows and 3 columns. The lines join neighbours on that grid,
      wherever their weights have put them. Press space.
    es: >-
      Las neuronas forman una rejilla de 3 filas y 3 columnas. Las líneas unen a las vecinas en
      esa rejilla, estén donde estén sus pesos. Pulsa espacio.
  1:
    en: >-
      The winner pulls its neighbours along: h is 1 for itself, and less the further off on the
      grid. Press e for an epoch at a time.
    es: >-
      La ganadora arrastra a sus vecinas: h vale 1 para ella, y menos cuanto más lejos estén en la
      rejilla. Pulsa e para ir época a época.
  75:
    en: >-
      A wide radius has put the grid in order. It shrinks after each epoch, and lets the neurons
      spread out.
    es: >-
      Un radio amplio puso la rejilla en orden. Se reduce tras cada época y deja que las neuronas
      se separen.
  end:
    en: Neighbours on the grid now win patterns that are alike.
    es: Las vecinas en la rejilla ganan ahora patrones parecidos.
