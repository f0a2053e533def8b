package stockapi

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"
	"time"

	"github.com/trimline-go/trimline/internal/stock/sale"
	"github.com/trimline-go/trimline/vehicle"
)

// entry is an entry of one of Carspark's dictionaries, with its label in the country's language.
type entry struct {
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
}

func (e entry) json() string {
	data, _ := json.Marshal(e) // two strings cannot fail
	return string(data)
}

// keysOf lists entries for an error.
func keysOf(entries []entry) string {
	keys := make([]string, len(entries))
	for i, e := range entries {
		keys[i] = e.Name
	}
	return strings.Join(keys, ", ")
}

// dictionary reads one, which has been seen both bare and wrapped.
func (m market) dictionary(ctx context.Context, name string) ([]entry, error) {
	reply, err := fetch[json.RawMessage](ctx, m, "/refdata/"+name, nil)
	if err != nil {
		return nil, err
	}
	var wrapped struct{ Values []entry }
	if json.Unmarshal(reply, &wrapped) != nil && json.Unmarshal(reply, &wrapped.Values) != nil {
		return nil, contractf("its list of %s does not have the described form", name)
	}
	return wrapped.Values, nil
}

// meaning reads an entry's key, or failing that its label.
func meaning[T ~string](e entry, parse func(string) (T, error)) T {
	byName, _ := parse(e.Name) // a word that is not known says nothing
	byLabel, _ := parse(e.Description)
	return cmp.Or(byName, byLabel)
}

// status reads an entry by its words, since the API publishes no name but FREE.
func (e entry) status() vehicle.Status {
	return meaning(e, vehicle.ParseStatus)
}

// readStatus lets Carspark's own status decide, since other programs change that.
func readStatus(v *vehicle.Vehicle) {
	var e entry
	_ = json.Unmarshal(v.Extra["status"], &e) // what is no entry says nothing
	if status := e.status(); status != "" && status != sale.Status(v) {
		v.Status = status
		sale.Stamp(v, status, time.Time{})
	}
}

// writeStatus finds Carspark's entry for a new status. Without one it refuses,
// or the car would stay on sale wherever Carspark publishes it.
func (m market) writeStatus(ctx context.Context, v *vehicle.Vehicle, old vehicle.Vehicle) error {
	want := sale.Status(v)
	if want == sale.Status(&old) {
		return nil
	}
	sale.Stamp(v, old.Status, time.Now())
	entries, err := m.dictionary(ctx, "vehiclestatuses")
	if err != nil {
		return err
	}
	for _, e := range entries {
		if e.status() == want {
			setExtra(v, "status", e.json())
			return nil
		}
	}
	return invalidf(`none of Carspark's statuses is known to mean %s; give extra.status as {"name": ...} with one of %.600s`, want, keysOf(entries))
}
