package match_test

import (
	"testing"

	"go.uber.org/goleak"

	"github.com/trimline-go/trimline/match"
	"github.com/trimline-go/trimline/match/catalog"
	"github.com/trimline-go/trimline/vehicle"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// frozen returns a small catalogue that does not change with the starter.
func frozen(t testing.TB) *catalog.Catalog {
	t.Helper()
	trims, err := catalog.Open("testdata/trims.csv", &catalog.Options{Provider: "test"})
	if err != nil {
		t.Fatal(err)
	}
	return trims
}

func newMatcher(t testing.TB, trims match.Catalog, opts *match.Options) *match.Matcher {
	t.Helper()
	m, err := match.New(trims, opts)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func search(t testing.TB, m *match.Matcher, q match.Query) match.Result {
	t.Helper()
	result, err := m.Search(t.Context(), q)
	if err != nil {
		t.Fatalf("%q: %v", q.Text, err)
	}
	return result
}

// top returns the first candidate's id, and pick the same only if it is confident.
func top(r match.Result) string {
	if len(r.Candidates) == 0 {
		return ""
	}
	return r.Candidates[0].Trim.ID
}

func pick(r match.Result) string {
	if r.Status != match.HighConfidence {
		return ""
	}
	return top(r)
}

func ref(id string) vehicle.TrimRef { return vehicle.TrimRef{ID: id} }

func verdicts(fit match.Fit) map[vehicle.Field]match.Verdict {
	all := map[vehicle.Field]match.Verdict{}
	for _, part := range fit.Parts {
		all[part.Field] = part.Verdict
	}
	return all
}

func matcherOver(t testing.TB, trims ...vehicle.Trim) *match.Matcher {
	t.Helper()
	listed, err := catalog.New(trims)
	if err != nil {
		t.Fatal(err)
	}
	return newMatcher(t, listed, nil)
}
