package table

import "iter"

// keyed is a row of JSON or XML, whose cells bring their own headers.
type keyed struct {
	Row
	cells []keyedCell
}

type keyedCell struct{ key, value string }

// collectKeys makes the header of all the keys that any row has, in the order in which they first come.
func (t *Table) collectKeys(rows iter.Seq2[keyed, error]) error {
	index, count := map[string]int{}, 0
	for row, err := range rows {
		if err != nil {
			return err
		}
		for _, cell := range row.cells {
			if _, ok := index[cell.key]; !ok {
				index[cell.key], t.Header = len(t.Header), append(t.Header, cell.key)
			}
		}
		if count++; count > MaxRows {
			return tooManyRows(row.Line)
		} else if len(t.Header) > MaxColumns {
			return tooWide(row.Line)
		}
	}
	if len(t.Header) == 0 {
		return invalid("the file has no rows; each must be a JSON object")
	}
	t.Sound = true
	t.records = func(yield func(Row, error) bool) {
		for row, err := range rows {
			if row.Cells = spread(row.cells, index); !yield(row.Row, err) {
				return
			}
		}
	}
	return nil
}

// spread puts each cell under its header. The values of a key that is repeated go on a line each.
func spread(cells []keyedCell, index map[string]int) []string {
	values := make([][]byte, len(index))
	for _, cell := range cells {
		if i, ok := index[cell.key]; ok && cell.value != "" { // the file may have changed since its keys were collected
			values[i] = append(append(values[i], cell.value...), '\n')
		}
	}
	row := make([]string, len(index))
	for i, value := range values {
		row[i] = string(value[:max(len(value)-1, 0)])
	}
	return row
}
