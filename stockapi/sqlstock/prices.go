package sqlstock

import (
	"context"
	"database/sql"
	"time"

	"github.com/trimline-go/trimline/internal/stock/parts"
	"github.com/trimline-go/trimline/vehicle"
)

// PriceChange is one change of a vehicle's asking price. A nil price is none.
type PriceChange struct {
	At   time.Time      `json:"at"`
	From *vehicle.Money `json:"from,omitempty"`
	To   *vehicle.Money `json:"to,omitempty"`
}

// Prices returns the changes of a vehicle's asking price, oldest first, whether a
// feed or the dealer made them. It needs neither a VIN nor evidence. An id that the
// tenant does not have is a [vehicle.ErrNotFound].
func (s *Store) Prices(ctx context.Context, scope vehicle.Scope, id int64) ([]PriceChange, error) {
	var changes []PriceChange
	err := s.snapshot(ctx, scope, func(c conn) error {
		if _, err := c.get(id); err != nil {
			return err
		}
		var at int64
		var from, to storedPrice
		return c.each(`SELECT changed_at, old_amount, old_currency, amount, currency FROM trimline_prices WHERE vehicle_id = $1 ORDER BY version`,
			args{id}, args{&at, &from.amount, &from.currency, &to.amount, &to.currency}, func() error {
				changes = append(changes, PriceChange{time.Unix(at, 0).UTC(), from.money(), to.money()})
				return nil
			})
	})
	if err != nil {
		return nil, err
	}
	return changes, nil
}

// notePrice adds to a vehicle's prices, if its own has changed.
func (w *writer) notePrice(old, v *vehicle.Vehicle) {
	if parts.Equal(old, v, "price") {
		return
	}
	from, to := storedPriceOf(old.Price), storedPriceOf(v.Price)
	w.queue(`INSERT INTO trimline_prices (vehicle_id, version, changed_at, old_amount, old_currency, amount, currency) VALUES ?`,
		v.ID, w.version+1, w.now.Unix(), from.amount, from.currency, to.amount, to.currency)
}

// storedPrice is a price in two columns.
type storedPrice struct {
	amount   sql.NullFloat64
	currency string
}

func storedPriceOf(m *vehicle.Money) storedPrice {
	if m == nil {
		return storedPrice{}
	}
	return storedPrice{sql.NullFloat64{Float64: m.Amount, Valid: true}, m.Currency}
}

func (p storedPrice) money() *vehicle.Money {
	if !p.amount.Valid {
		return nil
	}
	return &vehicle.Money{Amount: p.amount.Float64, Currency: p.currency}
}
