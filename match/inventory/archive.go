package inventory

import (
	"bytes"
	"compress/flate"
	"encoding/json"
	"errors"
	"io"
	"math/bits"
	"sync"

	"github.com/trimline-go/trimline/vehicle"
)

const (
	// blockSlots trades memory against the time to unpack a page: neighbours share
	// field names, dealers and equipment, but reading one slot inflates them all.
	blockSlots = 8
	// dictionaryBytes of the first block prime every other, so that small blocks compress well.
	dictionaryBytes  = 4096
	compressionLevel = 4
)

// An archive holds whole vehicles, each in a slot, as compressed blocks of JSON
// lines. Reading one makes a copy, so a caller cannot change what others find.
// The zero archive is empty.
//
// A vehicle is never rewritten where it lies, since packing a block takes half as
// long as a search. New lines go to the one block that is open, and a closed block
// is opened again only once half its slots are free, so several writes share the cost.
type archive struct {
	blocks     [][]byte
	taken      []slotSet // by block
	roomy      []uint32  // the closed blocks that are at least half free
	dictionary []byte

	open      uint32
	openLines [blockSlots][]byte

	deflaters sync.Pool // one takes more memory than a small stock, so an idle one is let go
}

// A slotSet has a bit for each slot of a block.
type slotSet = uint8

const allSlots slotSet = 1<<blockSlots - 1

// put stores a vehicle's JSON. Until a slot has been released, they are given out in order.
func (a *archive) put(line []byte) (slot uint32, err error) {
	if a.taken == nil {
		a.addBlock()
	} else if a.taken[a.open] == allSlots {
		err = errors.Join(a.closeBlock(), a.openBlock())
	}
	free := bits.TrailingZeros8(^a.taken[a.open])
	a.taken[a.open] |= 1 << free
	a.openLines[free] = line
	return a.open*blockSlots + uint32(free), err
}

func (a *archive) release(slot uint32) {
	block := slot / blockSlots
	a.taken[block] &^= 1 << (slot % blockSlots)
	if block != a.open && bits.OnesCount8(a.taken[block]) == blockSlots/2 {
		a.roomy = append(a.roomy, block)
	}
}

func (a *archive) closeBlock() error {
	lines := bytes.Join(a.openLines[:], []byte("\n"))
	if a.dictionary == nil {
		a.dictionary = bytes.Clone(lines[:min(len(lines), dictionaryBytes)])
	}
	deflater, pooled := a.deflaters.Get().(*flate.Writer)
	if !pooled {
		deflater, _ = flate.NewWriterDict(nil, compressionLevel, a.dictionary) // fails only for an unknown level
	}
	defer a.deflaters.Put(deflater)
	var block bytes.Buffer
	deflater.Reset(&block)
	_, err := deflater.Write(lines)
	err = errors.Join(err, deflater.Close())
	a.blocks[a.open] = bytes.Clone(block.Bytes())
	return err
}

// openBlock opens a block that has room, or else a new one.
func (a *archive) openBlock() (err error) {
	last := len(a.roomy) - 1
	if last < 0 {
		a.addBlock()
		return nil
	}
	a.open, a.roomy = a.roomy[last], a.roomy[:last]
	a.openLines, err = a.reader().unpack(a.open)
	return err
}

func (a *archive) addBlock() {
	a.open, a.openLines = uint32(len(a.blocks)), [blockSlots][]byte{}
	a.blocks, a.taken = append(a.blocks, nil), append(a.taken, 0)
}

// An archiveReader keeps its buffers from one vehicle to the next.
type archiveReader struct {
	*archive
	inflater io.Reader
	text     bytes.Buffer
}

func (a *archive) reader() *archiveReader {
	return &archiveReader{archive: a, inflater: flate.NewReader(bytes.NewReader(nil))}
}

func (r *archiveReader) read(slot uint32) (v vehicle.Vehicle, err error) {
	lines := r.openLines
	if block := slot / blockSlots; block != r.open {
		if lines, err = r.unpack(block); err != nil {
			return v, err
		}
	}
	err = json.Unmarshal(lines[slot%blockSlots], &v)
	return v, err
}

// unpack returns a closed block's lines, which last until the reader's next call.
func (r *archiveReader) unpack(block uint32) (lines [blockSlots][]byte, err error) {
	if err = r.inflater.(flate.Resetter).Reset(bytes.NewReader(r.blocks[block]), r.dictionary); err != nil {
		return lines, err
	}
	r.text.Reset()
	_, err = r.text.ReadFrom(r.inflater)
	copy(lines[:], bytes.Split(r.text.Bytes(), []byte("\n")))
	return lines, err
}
