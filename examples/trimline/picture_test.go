package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/trimline-go/trimline/internal/testkit/picturetest"
)

// TestPictures runs without the text reader, as a new user does.
func TestPictures(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata/pictures", Setup: func(env *testscript.Env) error {
		env.Setenv("TRIMLINE_OCR_DIR", filepath.Join(env.WorkDir, "ocr"))
		for name, sheet := range map[string]picturetest.Sheet{
			"sticker.png": picturetest.Sticker(t, "WVWZZZAUZJW012345"),
			"blank.png":   picturetest.NewSheet(t, 64, 64),
		} {
			if err := os.WriteFile(filepath.Join(env.WorkDir, name), sheet.PNG(), 0o644); err != nil {
				return err
			}
		}
		return nil
	}})
}
