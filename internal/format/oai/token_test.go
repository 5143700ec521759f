package oai_test

import (
	"encoding/base64"
	"encoding/binary"
	"hash/crc32"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

const resume = "verb=ListRecords&resumptionToken="

func TestATokenWorksAgainAndAfterARestart(t *testing.T) {
	t.Parallel()
	m := newMemory(201)
	next := m.ask(t, listDC).next()
	assert.Equal(t, []string{"resource/201"}, ids(m.ask(t, next)))
	assert.Equal(t, m.ask(t, next), newMemory(201).ask(t, next))
}

func TestATokenIsBoundToItsVerb(t *testing.T) {
	t.Parallel()
	m := newMemory(201)
	next := m.ask(t, listDC).next()
	for _, verb := range []string{"ListIdentifiers", "ListSets"} {
		got := m.ask(t, strings.Replace(next, "ListRecords", verb, 1))
		assert.Equal(t, "badResumptionToken", got.code(), verb)
	}
}

func TestATokenThatWasCutOrMistypedIsRefused(t *testing.T) {
	t.Parallel()
	m := newMemory(201)
	good := m.ask(t, listDC).Body.Token.Text
	for i := 1; i < len(good); i++ {
		typo := []byte(good)
		typo[i] ^= 1
		for _, bad := range []string{good[:i], string(typo), good[:i] + "%0A" + good[i:]} {
			assert.Equal(t, "badResumptionToken", m.ask(t, resume+bad).code(), bad)
		}
	}
}

func TestAForgedTokenIsCheckedLikeARequest(t *testing.T) {
	t.Parallel()
	m := newMemory(3)
	forge := func(text string) reply {
		data := binary.BigEndian.AppendUint32([]byte(text), crc32.ChecksumIEEE([]byte(text)))
		return m.ask(t, resume+base64.RawURLEncoding.EncodeToString(data))
	}
	assert.Equal(t, []string{"resource/3"}, ids(forge(listDC+" 2 2 3")))
	for _, text := range []string{
		listDC + " 2 2", listDC + " x 2 3", listDC + " -1 2 3", listDC + " 2 0 3", listDC + " 2 3 3",
		listDC + " 2 9223372036854775806 9223372036854775807", listDC + "&set=%00 2 2 3",
		"verb=ListRecords&metadataPrefix=ead 2 2 3", resume + "x 2 2 3",
	} {
		assert.Equal(t, "badResumptionToken", forge(text).code(), text)
	}
}
