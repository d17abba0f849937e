// Package memo remembers what is costly to work out.
package memo

import (
	"cmp"
	"sync"
)

const defaultMost = 10_000

// Map works out each key's value once, however many goroutines ask. It forgets
// everything when it is full, so that a server does not grow. The zero value is ready.
type Map[K comparable, V any] struct {
	Most    int
	mutex   sync.Mutex
	entries map[K]*entry[V]
}

type entry[V any] struct {
	once  sync.Once
	value V
}

// Get returns the key's value, calling work if it is not yet known.
func (m *Map[K, V]) Get(key K, work func() V) V {
	m.mutex.Lock()
	e := m.entries[key]
	if e == nil {
		if m.entries == nil || len(m.entries) >= cmp.Or(m.Most, defaultMost) {
			m.entries = map[K]*entry[V]{}
		}
		e = &entry[V]{}
		m.entries[key] = e
	}
	m.mutex.Unlock()
	e.once.Do(func() { e.value = work() })
	return e.value
}
