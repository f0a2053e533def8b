package main

import (
	"bufio"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/trimline-go/trimline/internal/testkit/dbtest"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"trimline": main})
}

// TestScripts runs the real command through each transcript in testdata.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata"})
}

func TestLineThatFillsTheBufferFailsAlone(t *testing.T) {
	var out strings.Builder
	con := console{in: strings.NewReader(strings.Repeat("a", 1<<20) + "\nPanda\n"), out: &out}
	err := descriptions{Text: []string{"-"}}.each(con, func(text string, out *bufio.Writer) error {
		_, err := out.WriteString(text)
		return err
	})
	const want = "Line 1: invalid input: the description has 65536 bytes or more; the limit is 32768\n\nPanda"
	if err != nil || out.String() != want {
		t.Errorf("got %.200q and %v, want %q", out.String(), err, want)
	}
}

// TestWeek runs one transcript on both databases.
func TestWeek(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, db dbtest.Database) {
		testscript.Run(t, testscript.Params{Dir: "testdata/week", Setup: func(env *testscript.Env) error {
			env.Setenv("DB", db.Address)
			return nil
		}})
	})
}
