package feed

import (
	"encoding/json"
	"regexp"
	"strconv"
	"strings"
)

// looseParts are the strings in single quotes and the bare keys that Meta's own samples and Python write.
var looseParts = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\b\w+\s*:`)

// listedIn reads a cell that holds JSON, such as [{"url": "…"}] or ["ABS"]. Of each
// object it takes the first of the keys that has text. It is false for any other cell.
func listedIn(cell string, keys ...string) (texts []string, ok bool) {
	if cell = strings.TrimSpace(cell); strings.HasPrefix(cell, "{") {
		cell = "[" + cell + "]"
	}
	if !strings.HasPrefix(cell, "[") {
		return nil, false
	}
	var items []any
	if json.Unmarshal([]byte(cell), &items) != nil && json.Unmarshal([]byte(looseParts.ReplaceAllStringFunc(cell, asJSON)), &items) != nil {
		return nil, false
	}
	for _, item := range items {
		object, _ := item.(map[string]any)
		text, _ := item.(string)
		for i := 0; text == "" && i < len(keys); i++ {
			text, _ = object[keys[i]].(string)
		}
		if text != "" {
			texts = append(texts, text)
		}
	}
	return texts, len(texts) > 0 || len(items) == 0
}

func asJSON(part string) string {
	switch part[0] {
	case '"':
		return part
	case '\'':
		return strconv.Quote(strings.ReplaceAll(part[1:len(part)-1], `\'`, "'"))
	}
	return strconv.Quote(strings.TrimRight(part, ": \t\r\n")) + ":"
}
