package inventory

import (
	_ "embed"
	"slices"
	"strconv"
	"strings"
)

//go:embed tags.txt
var tagsText string

// tagLines yields each line of tags.txt as a tag and the conditions that earn it.
func tagLines(yield func(string, []Condition) bool) {
	for line := range strings.Lines(tagsText) {
		tag, list, found := strings.Cut(line, ":")
		if !found || line[0] == '#' {
			continue
		}
		var conditions []Condition
		for item := range strings.SplitSeq(list, ",") {
			words := strings.Fields(item)
			c := Condition{Field: Field(words[0]), Operator: Operator(words[1]), Values: words[2:]}
			if n, err := strconv.ParseFloat(words[2], 64); err == nil {
				c.Number, c.Values = n, nil
			}
			conditions = append(conditions, c)
		}
		if !yield(tag, conditions) {
			return
		}
	}
}

func tagNames() (names []string) {
	for tag := range tagLines {
		if !slices.Contains(names, tag) {
			names = append(names, tag)
		}
	}
	return names
}

// A tagRule is a line of tags.txt, at work on an index.
type tagRule struct {
	tag    flags
	judges []judge
}

func (ix *index) newTagRules() (rules []tagRule, err error) {
	for tag, conditions := range tagLines {
		criteria, err := newCriteria(ix.lex, conditions)
		if err != nil {
			return nil, err
		}
		rule := tagRule{tag: fieldNamed(SemanticTags).flag(tag)}
		for _, c := range criteria {
			if err := ix.checkValues(c); err != nil {
				return nil, err
			}
			rule.judges = append(rule.judges, ix.judge(c))
		}
		rules = append(rules, rule)
	}
	return rules, nil
}

func (ix *index) tagsOf(row uint32) (tags flags) {
	for _, rule := range ix.tagRules {
		if !slices.ContainsFunc(rule.judges, func(j judge) bool { return j.scoreOf(j.codes[row]) < met }) {
			tags |= rule.tag
		}
	}
	return tags
}
