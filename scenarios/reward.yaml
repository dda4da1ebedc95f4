title: {en: OR by reward, es: OR con premios}
description:
  en: >-
    The neuron answers by chance, and is only told whether it was right. That is enough to learn
    OR.
  es: >-
    La neurona responde al azar y solo se le dice si acertó. Con eso basta para aprender OR.
rule: reward
weights: zeros
seed: 3
patterns:
  - {inputs: [0, 0], target: 0}
  - {inputs: [0, 1], target: 1}
  - {inputs: [1, 0], target: 1}
  - {inputs: [1, 1], target: 1}
notes:
  0:
    en: >-
      The neuron gives 1 with probability p, the sigmoid of its net. With all weights at 0, it
      tosses a coin. Press space.
    es: >-
      La neurona da 1 con probabilidad p, la sigmoide de su entrada neta. Con los pesos a 0,
      lanza una moneda. Pulsa espacio.
  1:
    en: >-
      The draw was above p, so it gave 0. That was right, and the reward makes 0 likelier next
      time.
    es: >-
      El sorteo superó a p, así que dio 0. Acertó, y el premio hace más probable el 0 la próxima
      vez.
  2:
    en: >-
      Wrong this time. The penalty makes the other answer likelier, but it counts for less than
      a reward.
    es: >-
      Esta vez falla. El castigo hace más probable la otra respuesta, pero cuenta menos que un
      premio.
  end:
    en: >-
      It has learnt OR from rewards and penalties alone.
    es: >-
      Aprendió OR solo con premios y castigos.
