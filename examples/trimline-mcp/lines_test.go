package main

import (
	"strings"
	"testing"
)

func TestALineThatIsTooLongCostsOnlyItself(t *testing.T) {
	var messages, replies strings.Builder
	err := siftLines(strings.NewReader(strings.Repeat("a", pictureRequestBytes+1<<20)+"\r\n"+pingRequest), &messages, &replies)
	if err != nil || messages.String() != pingRequest+"\n" || strings.Count(replies.String(), "may take up to") != 1 {
		t.Errorf("got %v, the messages %.200q and the replies %.200q", err, &messages, &replies)
	}
}
