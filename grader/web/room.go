package web

import (
	"io"
	"slices"
	"sync"
	"time"
)

// room bounds the bytes that requests hold. It counts what has arrived, and not what is promised. When it
// is full, it hangs up on the client that has kept the most waiting for longest, so a slow one holds up nobody.
type room struct {
	mutex sync.Mutex
	free  int64
	// inTransit lists the leases that wait for their clients, to send or to receive.
	inTransit []*lease
}

// lease is one request's share of the room.
type lease struct {
	room   *room
	hangUp func()
	held   int64
	since  time.Time // when it began to wait for its client
	isCut  bool
}

// leastHeld stands for a connection's own buffers, and so bounds how many may wait.
const leastHeld = 32 << 10

func (r *room) lease(hangUp func()) *lease { return &lease{room: r, hangUp: hangUp} }

// receive reads all of a body, as far as there is room for it.
func (l *lease) receive(body io.Reader) ([]byte, error) {
	l.beginTransit()
	defer l.endTransit()
	if !l.take(leastHeld) {
		return nil, errBusy
	}
	return io.ReadAll(counted{body, l})
}

type counted struct {
	io.Reader
	lease *lease
}

func (c counted) Read(into []byte) (int, error) {
	n, err := c.Reader.Read(into)
	if !c.lease.take(int64(n)) {
		return 0, errBusy
	}
	return n, err
}

// holdReply gives up the request's bytes for those of its reply, and reports whether there is room for them.
func (l *lease) holdReply(size int) bool {
	l.end()
	l.beginTransit()
	return l.take(int64(size))
}

func (l *lease) beginTransit() {
	l.room.mutex.Lock()
	defer l.room.mutex.Unlock()
	l.since = time.Now()
	l.room.inTransit = append(l.room.inTransit, l)
}

func (l *lease) endTransit() {
	l.room.mutex.Lock()
	defer l.room.mutex.Unlock()
	l.room.unlist(l)
}

func (l *lease) end() {
	l.room.mutex.Lock()
	defer l.room.mutex.Unlock()
	l.room.release(l)
}

func (l *lease) take(size int64) bool {
	r := l.room
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for !l.isCut && r.free < size {
		slowest := r.slowest()
		if slowest == l {
			return false
		}
		slowest.isCut = true
		slowest.hangUp()
		r.release(slowest)
	}
	if !l.isCut {
		r.free -= size
		l.held += size
	}
	return !l.isCut
}

// slowest weighs each lease in transit by its bytes and its time. The one that asks is among them.
func (r *room) slowest() *lease {
	now := time.Now()
	burden := func(l *lease) float64 { return float64(l.held) * now.Sub(l.since).Seconds() }
	slowest := r.inTransit[0]
	for _, l := range r.inTransit {
		if burden(l) > burden(slowest) {
			slowest = l
		}
	}
	return slowest
}

func (r *room) release(l *lease) {
	r.unlist(l)
	r.free += l.held
	l.held = 0
}

func (r *room) unlist(l *lease) {
	r.inTransit = slices.DeleteFunc(r.inTransit, func(other *lease) bool { return other == l })
}
