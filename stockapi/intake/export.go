package intake

import (
	"cmp"
	"context"
	"io"

	"github.com/trimline-go/trimline/transform/feed"
	"github.com/trimline-go/trimline/vehicle"
)

// Export writes the cars on sale with [feed.Write], which names those that lack what the
// format requires. Meta and Google get the available cars, and the other formats the
// reserved ones too. The country defaults to the scope's.
func (d *Desk) Export(ctx context.Context, scope vehicle.Scope, w io.Writer, opts *feed.WriteOptions) (feed.WriteReport, error) {
	o := *cmp.Or(opts, &feed.WriteOptions{})
	o.Country = cmp.Or(o.Country, scope.Country)
	isAdvert := o.Format == feed.Meta || o.Format == feed.Google
	return feed.Write(w, func(yield func(vehicle.Vehicle, error) bool) {
		for v, err := range d.stock.All(ctx, scope) {
			if v.Status != vehicle.Sold && (v.Status != vehicle.Reserved || !isAdvert) && !yield(v, err) {
				return
			}
		}
	}, &o)
}
