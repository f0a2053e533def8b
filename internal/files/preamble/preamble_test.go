package preamble

import "testing"

func TestOf(t *testing.T) {
	const comment, fence = "a comment", "a code fence"
	for text, want := range map[string]string{
		"// trims\n[{\"make\":1}]":                      comment,
		"\r\n# one\r\n\r\n# two\r\n{\"make\":1}":        comment,
		"/* one\n two */ [\n {\n  \"make\": 1}]":        comment,
		"```json\r\n[{\"make\":1}]\r\n```":              fence,
		"Here they are:\n\n~~~\n{\"make\":1}\n~~~":      fence,
		"```json {\"make\":1}```":                       fence,
		`{"make":1}`:                                    "",
		"# trims\nmake,model\nFiat,Panda":               "",
		"#,make\n1,Fiat":                                "",
		"make,note\nFiat,\"\n```\n{\"\"a\"\":1}\n```\"": "",
	} {
		if got := Of([]byte(text)); got != want {
			t.Errorf("Of(%q) = %q, want %q", text, got, want)
		}
	}
}
