package main

import (
	"math"
	"math/rand/v2"
	"strings"
)

const vocabularySize = 30_000

// vocabulary is words that look Czech. The first are the commonest.
type vocabulary []string

func newVocabulary() (v vocabulary) {
	starts := strings.Fields("b c č d f h ch j k l m n p r ř s š t v z ž br dr hl kr pl př sk st tr")
	vowels := strings.Fields("a a á e e é ě i í o o u ů y ý")
	random := rand.New(rand.NewPCG(1, 1))
	for range vocabularySize {
		var word strings.Builder
		for range 2 + random.IntN(3) {
			word.WriteString(starts[random.IntN(len(starts))])
			word.WriteString(vowels[random.IntN(len(vowels))])
		}
		v = append(v, word.String()+starts[random.IntN(20)])
	}
	return v
}

// draw follows Zipf's law among the first words: each tenfold rarer one is drawn as often.
func (v vocabulary) draw(random *rand.Rand, among int) string {
	return v[int(5*math.Pow(float64(among)/5, random.Float64()))-5]
}

func (v vocabulary) phrase(random *rand.Rand, words int) string {
	list := make([]string, words)
	for i := range list {
		list[i] = v.draw(random, len(v))
	}
	return strings.Join(list, " ")
}
