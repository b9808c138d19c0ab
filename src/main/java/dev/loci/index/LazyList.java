package dev.loci.index;

import java.util.AbstractList;
import java.util.RandomAccess;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A fixed list that makes each element when it is first asked for. Threads may share it. */
final class LazyList<T> extends AbstractList<T> implements RandomAccess {
    private final AtomicReferenceArray<@Nullable T> made;
    private final IntFunction<T> make;

    LazyList(int size, IntFunction<T> make) {
        this.made = new AtomicReferenceArray<>(size);
        this.make = make;
    }

    @Override
    public T get(int index) {
        T known = made.get(index);
        if (known != null) {
            return known;
        }
        T fresh = make.apply(index);
        T first = made.compareAndExchange(index, null, fresh);
        return first == null ? fresh : first;
    }

    @Override
    public int size() {
        return made.length();
    }
}
