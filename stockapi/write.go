package stockapi

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/trimline-go/trimline/internal/httpx"
	"github.com/trimline-go/trimline/internal/stock/samecar"
	"github.com/trimline-go/trimline/transform"
	"github.com/trimline-go/trimline/vehicle"
)

// Add creates a vehicle. Beyond a make and model, Carspark requires a body, fuel,
// transmission, drive, power, condition and price, and for a car that is not new
// a mileage and first registration; a [vehicle.MissingFieldsError] lists those
// that are lacking. The price must be in the country's currency, and the body, fuel,
// transmission and drive must be in Carspark's dictionaries.
//
// The request to create is never repeated. When its outcome is unknown, Add looks
// for the external id, and otherwise says in the error that the vehicle may exist.
func (c *Client) Add(ctx context.Context, scope vehicle.Scope, req AddRequest) (vehicle.Vehicle, error) {
	v, err := req.Vehicle.Normalize()
	if err != nil {
		return vehicle.Vehicle{}, err
	}
	m, done, err := c.beginWrite(ctx, scope)
	if err != nil {
		return vehicle.Vehicle{}, err
	}
	defer done()

	if existing, err := m.find(ctx, ListRequest{ExternalID: v.ExternalID}); existing.ID != 0 || err != nil {
		if err := cmp.Or(err, samecar.CheckNumber(&existing, &v)); err != nil {
			return vehicle.Vehicle{}, err
		}
		return existing, nil
	}
	v.ID, v.CreatedAt, v.UpdatedAt, v.Class = 0, time.Time{}, time.Time{}, cmp.Or(v.Class, m.class)
	v.Engine = v.Engine.WithBothPowers()
	if isUnknown(v.Extra["status"]) {
		setExtra(&v, "status", `{"name":"FREE"}`) // on sale, and the only name that the API publishes
	}
	delete(v.Extra, "globalId") // a copy of another vehicle must get its own
	body, err := m.prepare(ctx, v, vehicle.Vehicle{})
	if err != nil {
		return vehicle.Vehicle{}, err
	}
	created, err := m.callForVehicle(ctx, httpx.Request{Method: http.MethodPost, Path: "/vehicle", Body: body})
	if err == nil && created.ID == 0 {
		err = contractf("a created vehicle has no id")
	}
	if err != nil {
		return m.afterFailedCreate(ctx, v.ExternalID, err)
	}
	return created, nil
}

// afterFailedCreate finds the vehicle if it exists after all: the reply may have
// been lost, or another process may have added it first.
func (m market) afterFailedCreate(ctx context.Context, externalID string, cause error) (vehicle.Vehicle, error) {
	unsure := mayHaveActed(cause)
	if unsure || errors.Is(cause, vehicle.ErrConflict) {
		if existing, _ := m.find(ctx, ListRequest{ExternalID: externalID}); existing.ID != 0 {
			return existing, nil
		}
	}
	if unsure && externalID == "" {
		cause = fmt.Errorf("%w; the vehicle may have been created, so look in the stock before adding it again", cause)
	}
	return vehicle.Vehicle{}, cause
}

// Update reads the vehicle, applies the patch and writes the whole back. Updates
// through one Client lose nothing. The API offers no way to notice a change that
// someone else makes between the read and the write, which is then overwritten.
func (c *Client) Update(ctx context.Context, scope vehicle.Scope, id int64, patch vehicle.Patch) (vehicle.Vehicle, error) {
	m, done, err := c.beginWrite(ctx, scope)
	if err != nil {
		return vehicle.Vehicle{}, err
	}
	defer done()

	old, err := m.get(ctx, id)
	if err != nil {
		return vehicle.Vehicle{}, err
	}
	v, err := patch.Apply(old)
	if err != nil {
		return vehicle.Vehicle{}, err
	}
	if v.ExternalID != old.ExternalID {
		if err := m.checkFree(ctx, "external id", ListRequest{ExternalID: v.ExternalID}, id); err != nil {
			return vehicle.Vehicle{}, err
		}
	}
	body, err := m.prepare(ctx, v, old)
	if err != nil {
		return vehicle.Vehicle{}, err
	}
	return m.callForVehicle(ctx, httpx.Request{Method: http.MethodPut, Path: vehiclePath(id), Body: body})
}

// Delete removes a vehicle for good.
func (c *Client) Delete(ctx context.Context, scope vehicle.Scope, id int64) error {
	m, done, err := c.beginWrite(ctx, scope)
	if err != nil {
		return err
	}
	defer done()

	if _, err := m.get(ctx, id); err != nil {
		return err
	}
	_, err = m.call(ctx, httpx.Request{Method: http.MethodDelete, Path: vehiclePath(id)})
	return unlessNotFound(err) // it was there a moment ago, so an attempt whose reply was lost removed it
}

func (c *Client) beginWrite(ctx context.Context, scope vehicle.Scope) (m market, done func(), err error) {
	if m, err = c.companyMarket(ctx, scope); err != nil {
		return market{}, nil, err
	}
	turn := c.writing[m.company%int64(len(c.writing))]
	if err := acquire(ctx, turn); err != nil {
		return market{}, nil, err
	}
	return m, func() { turn.Release(1) }, nil
}

// find returns the vehicle with a VIN or external id, or the zero one.
func (m market) find(ctx context.Context, key ListRequest) (found vehicle.Vehicle, err error) {
	if key.VIN == "" && key.ExternalID == "" {
		return found, nil
	}
	matches := key.filter()
	err = m.scan(ctx, key.query(), func(v vehicle.Vehicle, _ int) bool {
		if matches(v) {
			found = v
		}
		return found.ID == 0
	})
	return found, err
}

func (m market) checkFree(ctx context.Context, what string, key ListRequest, id int64) error {
	holder, err := m.find(ctx, key)
	if holder.ID != 0 && holder.ID != id {
		return fmt.Errorf("%w: vehicle %d already has this %s", vehicle.ErrConflict, holder.ID, what)
	}
	return err
}

// prepare checks what has changed since old, completes it, and returns the body to send.
func (m market) prepare(ctx context.Context, v, old vehicle.Vehicle) ([]byte, error) {
	if missing := slices.DeleteFunc(missingFields(v), func(path string) bool {
		return old.ID != 0 && slices.Contains(missingFields(old), path) // Carspark let it pass before
	}); len(missing) > 0 {
		return nil, &vehicle.MissingFieldsError{Fields: missing}
	}
	if v.Price != nil && cmp.Or(v.Price.Currency, m.currency()) != m.currency() {
		return nil, invalidf("the price is in %s, and Carspark's prices in %s are in %s", v.Price.Currency, m.country, m.currency())
	}
	if v.VIN != old.VIN {
		if err := m.checkFree(ctx, "VIN", ListRequest{VIN: v.VIN}, v.ID); err != nil {
			return nil, err
		}
	}
	setExtra(&v, "companyId", formatID(m.company))
	if asked := extraID(v, "dealerId"); asked == 0 || asked != extraID(old, "dealerId") {
		dealer, err := m.dealer(ctx, asked)
		if err != nil {
			return nil, err
		}
		setExtra(&v, "dealerId", formatID(dealer))
	}
	if err := m.writeStatus(ctx, &v, old); err != nil {
		return nil, err
	}
	if err := m.pairColors(ctx, &v, old); err != nil {
		return nil, err
	}
	fields, err := encode(v)
	if err != nil {
		return nil, err
	}
	before, err := encode(old)
	if err != nil {
		return nil, err
	}
	if err := m.spellKeys(ctx, &v, fields, before); err != nil {
		return nil, err
	}
	for name := range before { // the API does not say whether a field that is left out is erased or kept
		if fields[name] == nil {
			fields[name] = json.RawMessage("null")
		}
	}
	return json.Marshal(fields)
}

// flat is a vehicle's fields in the API's format.
type flat map[string]json.RawMessage

// encode leaves out the currency, which the country implies.
func encode(v vehicle.Vehicle) (fields flat, err error) {
	if v.Price != nil {
		v.Price = &vehicle.Money{Amount: v.Price.Amount}
	}
	data, err := transform.ToAPI(v)
	if err == nil {
		err = json.Unmarshal(data, &fields)
	}
	return fields, err
}

func missingFields(v vehicle.Vehicle) (missing []string) {
	need := func(path string, lacking bool) {
		if lacking {
			missing = append(missing, path)
		}
	}
	need("vehicleClass", v.Class == "")
	need("body", v.Body == "")
	need("fuel", v.Fuel == "")
	need("transmission", v.Transmission == "")
	need("drive", v.Drive == "")
	need("engine.power", v.Engine.Power == 0)
	need("condition", v.Condition == "")
	need("price", v.Price == nil)
	need("mileage", v.Mileage == nil && v.Condition != vehicle.ConditionNew)
	need("firstRegistration", v.FirstRegistration == "" && v.Condition != vehicle.ConditionNew)
	return missing
}

// dealer returns the company's dealer that was asked for or, for zero, its usual one.
func (m market) dealer(ctx context.Context, asked int64) (int64, error) {
	dealers, err := fetch[[]struct {
		ID   int64
		Main bool
	}](ctx, m, "/company/"+formatID(m.company)+"/dealer", nil)
	if err != nil {
		return 0, err
	}
	var all, main []int64
	for _, d := range dealers {
		if all = append(all, d.ID); d.Main {
			main = append(main, d.ID)
		}
	}
	if m.company == m.client.company.Load() || slices.Contains(all, m.client.dealerID) {
		asked = cmp.Or(asked, m.client.dealerID)
	}
	switch {
	case asked != 0 && slices.Contains(all, asked):
		return asked, nil
	case asked == 0 && len(all) == 1:
		return all[0], nil
	case asked == 0 && len(main) == 1:
		return main[0], nil
	}
	return 0, invalidf("give a dealerId among those of company %d: %v", m.company, all)
}

func isUnknown(value json.RawMessage) bool { return value == nil || string(value) == "null" }

func setExtra(v *vehicle.Vehicle, key, value string) {
	if v.Extra == nil {
		v.Extra = map[string]json.RawMessage{}
	}
	v.Extra[key] = json.RawMessage(value)
}
