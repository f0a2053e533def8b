package vinvote

import (
	"slices"
	"testing"
)

func TestCount(t *testing.T) {
	type guesses = map[string]float64
	const golf, accord = "WVWZZZ1KZ7W012345", "1HGCG1655YA010001"
	for _, c := range []struct {
		why   string
		lines []guesses
		// want is sure, or else among the doubtful. It is empty when nothing is to be offered.
		want string
		sure bool
	}{
		{"the views agree", []guesses{{golf: 0.9}}, golf, true},
		{"in groups", []guesses{{"WVW ZZZ 1KZ 7W 012345": 0.9}}, golf, true},
		{"few views agree", []guesses{{golf: 0.3}}, golf, false},
		{"they differ in the serial number", []guesses{{golf: 0.8, "WVWZZZ1KZ7W012346": 0.15}}, golf, false},
		{"a known model settles the maker's code", []guesses{{"XW8ZZZ61ZKG012345": 0.7, "XWBZZZ61ZKG012345": 0.3}}, "XW8ZZZ61ZKG012345", true},
		{"one look-alike from a known model", []guesses{{"XWBZZZ61ZKG012345": 1}}, "XW8ZZZ61ZKG012345", false},
		{"a check digit settles that", []guesses{{accord: 0.4, "1HGCG1655YA010007": 0.6}}, accord, true},
		{"a wrong check digit is never sure", []guesses{{"1HGCG1655YA010007": 1}}, "1HGCG1655YA010007", false},
		{"nor for a BMW in Europe", []guesses{{"WBA3D31020F010001": 1}}, "WBA3D31020F010001", false},
		{"a repair that only fits the check digit is offered", []guesses{{"1HGCG16S5YA010001": 1}}, accord, false},
		{"glare takes the first letter", []guesses{{golf[1:]: 0.95}}, golf, true},
		{"or changes it", []guesses{{"VVWZZZ1KZ7W012345": 0.6, golf: 0.4}}, golf, true},
		{"a cut end is no lost start of a Kia", []guesses{{"5YJXCCE20JF08123": 1}}, "", false},
		{"ZZZ with a 7", []guesses{{"WVWZ7Z1KZ7W012345": 0.5, golf: 0.45}}, golf, true},
		{"a Z at position 9 read as 2", []guesses{{"WVWZZZ1K27W012345": 1}}, golf, false},
		{"one character too many", []guesses{{"WVWZZZ1KZ7W0112345": 1}}, "WVWZZZ1KZ7W011234", false},
		{"a label runs into it", []guesses{{"V1N" + accord: 0.9}}, accord, true},
		{"an unknown maker", []guesses{{"ZZY12345678901234": 1}}, "ZZY12345678901234", false},
		{"an address", []guesses{{"L1NDENWEG 44 ULM 89073": 1}}, "", false},
		{"two cars", []guesses{{golf: 1}, {"WVWZZZ3CZ8E054321": 1}}, golf, false},
		{"two weak looks are not one strong one", []guesses{{golf: 0.3}, {golf: 0.3}}, golf, false},
	} {
		got := Count(c.lines...)
		if got.Sure != c.sure || c.want == "" && len(got.VINs) > 0 || c.want != "" && !slices.Contains(got.VINs, c.want) {
			t.Errorf("%s: got %+v, want %q and sure %t", c.why, got, c.want, c.sure)
		}
	}
}
