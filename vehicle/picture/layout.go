package picture

import (
	"cmp"
	"image"
	"math"
	"regexp"
	"slices"
)

// joinRows returns each line with the two that follow it on its row, which may be its label and its value.
func joinRows(lines []Line) []string {
	rows := make([]string, len(lines))
	for i, l := range lines {
		rows[i] = l.Text
		for range 2 {
			var ok bool
			if l, ok = rightOf(lines, l); !ok {
				break
			}
			rows[i] += "\t" + l.Text
		}
	}
	return rows
}

// rightOf returns the next line on a row, unless it is so far off that it
// belongs to another column. A value stands closer to a code than to a label.
func rightOf(lines []Line, left Line) (next Line, ok bool) {
	reach := 14
	if len(left.Text) <= len("(D.1)") {
		reach = 5
	}
	for _, l := range lines {
		isNear := l.Box.Min.X-left.Box.Max.X <= reach*max(l.Box.Dy(), left.Box.Dy())
		if l.Text != "" && l.Box.Min.X > centre(left.Box).X && onOneRow(l, left) && isNear && (!ok || l.Box.Min.X < next.Box.Min.X) {
			next, ok = l, true
		}
	}
	return next, ok
}

func centre(box image.Rectangle) image.Point { return box.Min.Add(box.Max).Div(2) }

func onOneRow(a, b Line) bool {
	return 2*distance(centre(a.Box).Y, centre(b.Box).Y) < max(a.Box.Dy(), b.Box.Dy())
}

func distance(a, b int) int { return max(a-b, b-a) }

var (
	startsWithDate = regexp.MustCompile(`^B? ?(` + date + `)`)
	startsWithVIN  = regexp.MustCompile(`^E? ?[A-Z0-9]{16,18}\b`)
	// Power is printed with its engine speed, as in 85/4000.
	powerAndSpeed = regexp.MustCompile(`(\d{2,4}) ?/ ?\d{4,5}\b`)
	lastNumber    = regexp.MustCompile(`\d{3,4}$`)
)

// germanRows finds the fields of a German certificate by their places, since
// its codes are too small to read in most photographs. The middle column starts
// with the date, and has the VIN two rows below it.
func germanRows(lines []Line) (rows []string) {
	for _, first := range lines {
		if !startsWithDate.MatchString(first.Text) {
			continue
		}
		column, pitch := germanColumn(lines, first)
		// A make in the fourth row shows that the form is this one, and so that the others hold no owner.
		if parse(column[3].Text).Make == "" {
			continue
		}
		rows = []string{"B " + startsWithDate.FindStringSubmatch(first.Text)[1], "D.1 " + column[3].Text, "D.3 " + column[8].Text, "P.3 " + column[14].Text}
		for _, l := range lines {
			across := float64(l.Box.Max.X-first.Box.Min.X) / pitch
			if power := powerAndSpeed.FindStringSubmatch(l.Text); power != nil && across > 20 && distance(centre(l.Box).Y, centre(first.Box).Y) < int(pitch) {
				rows = append(rows, "P.2 "+power[1])
			}
			if last, ok := column[15]; ok && onOneRow(l, last) && across > 11 && across < 17 {
				rows = append(rows, "P.1 "+lastNumber.FindString(l.Text))
			}
		}
		return rows
	}
	return nil
}

// germanColumn numbers the lines that are flush with a first one by their row, and returns the rows' pitch.
func germanColumn(lines []Line, first Line) (column map[int]Line, pitch float64) {
	below := slices.DeleteFunc(slices.Clone(lines), func(l Line) bool {
		return l.Box.Min.Y <= first.Box.Min.Y || distance(l.Box.Min.X, first.Box.Min.X) > 3*first.Box.Dy()/2 || l.Box.Max.X < first.Box.Min.X+first.Box.Dy()/2
	})
	slices.SortFunc(below, func(a, b Line) int { return cmp.Compare(centre(a.Box).Y, centre(b.Box).Y) })
	i := slices.IndexFunc(below, func(l Line) bool { return startsWithVIN.MatchString(l.Text) })
	if i < 0 {
		return nil, 0
	}
	pitch = float64(centre(below[i].Box).Y-centre(first.Box).Y) / 2
	if height := float64(first.Box.Dy()); pitch < 0.7*height || pitch > 2*height {
		return nil, 0
	}
	// Counting from each line to the next keeps an error in the pitch from adding up.
	column = map[int]Line{}
	row, y := 2, centre(below[i].Box).Y
	for _, l := range below[i+1:] {
		row, y = row+int(math.Round(float64(centre(l.Box).Y-y)/pitch)), centre(l.Box).Y
		column[row] = l
	}
	return column, pitch
}
