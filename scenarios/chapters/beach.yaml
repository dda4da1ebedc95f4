title: {en: The beach, es: La playa}
rule: fixed
bias: none
threshold: 3
weights: {w1: 3, w2: 3, w3: -4}
patterns:
  - {inputs: [1, 0, 0], target: 1}
  - {inputs: [0, 1, 0], target: 1}
  - {inputs: [0, 0, 0], target: 0}
  - {inputs: [1, 0, 1], target: 0}
  - {inputs: [1, 1, 1], target: 0}
notes:
  0:
    en: >-
      x1 is the sun, x2 the friends and x3 the exam. Each row is a day, and “target” is the answer
      that you wanted. Press space to try the first.
    es: >-
      x1 es el sol, x2 los amigos y x3 el examen. Cada fila es un día, y «deseada» es la respuesta
      que querías. Pulsa espacio para probar el primero.
  1:
    en: There is your sum, and the test that gives the output. Press space for the other days.
    es: Ahí están tu suma y la prueba que da la salida. Pulsa espacio para ver los demás días.
  end:
    en: Press b to change the weights by hand, or esc to go on with the course.
    es: Pulsa b para cambiar los pesos a mano, o esc para seguir con el curso.
