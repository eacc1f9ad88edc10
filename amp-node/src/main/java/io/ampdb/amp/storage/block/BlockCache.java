package io.ampdb.amp.storage.block;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.RemovalCause;
import io.ampdb.amp.storage.file.OpenFile;
import java.lang.ref.WeakReference;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The parts of blocks that are in memory. The cache is one more user of each minipage, so an evicted one lives on until its
 * readers release it: memory is bounded by the capacity plus what cursors stand on. Thread-safe.
 */
public final class BlockCache {
    /** Heap counts several times over, so that columns that are mostly dictionary cannot fill it. */
    private static final int HEAP_WEIGHT = 8;

    /** Trailers get one part in this many of the capacity, and spare buffers another. */
    private static final int SMALL_SHARE = 64;

    /** The cache need hear of only some uses to know which minipages are popular. */
    private static final int USES_PER_LOOKUP = 8;

    private record Key(long file, long offset) {}

    /** A trailer, and the way to those of its minipages that were last in memory. */
    private record Outline(Trailer trailer, AtomicReferenceArray<@Nullable WeakReference<Minipage>> shortcuts) {}

    private final NativeBuffers buffers;
    private final Cache<Key, Outline> trailers;
    private final Cache<Key, Minipage> minipages;

    public BlockCache(long capacityBytes) {
        long smallBytes = capacityBytes / SMALL_SHARE;
        buffers = new NativeBuffers(smallBytes);
        trailers = Caffeine.newBuilder()
                .executor(Runnable::run)
                .maximumWeight(smallBytes)
                .weigher((Key _, Outline outline) -> outline.trailer.heapBytes())
                .build();
        minipages = Caffeine.newBuilder()
                .executor(Runnable::run)
                .maximumWeight(capacityBytes - 2 * smallBytes)
                .weigher((Key _, Minipage page) -> page.nativeBytes() + HEAP_WEIGHT * page.heapBytes())
                .removalListener((@Nullable Key _, @Nullable Minipage page, RemovalCause _) -> {
                    if (page != null) {
                        page.pins().release();
                    }
                })
                .build();
    }

    /**
     * A block for the caller to release, who keeps its file from being deleted until then.
     *
     * @param opener called for each read from the disk
     */
    public Block get(long file, Supplier<OpenFile> opener, BlockAddress address) {
        Key key = new Key(file, address.offset());
        Outline outline = trailers.getIfPresent(key);
        if (outline == null) {
            try (OpenFile open = opener.get()) {
                Trailer trailer = BlockFormat.readTrailer(open, address);
                outline = new Outline(trailer, new AtomicReferenceArray<>(trailer.partCount()));
            }
            trailers.put(key, outline);
        }
        Outline known = outline;
        return new Block(known.trailer, number -> minipage(file, opener, known, number));
    }

    /** Reads and verifies a whole block past the cache, for the caller to release. */
    public Block readWhole(OpenFile file, BlockAddress address) {
        Trailer trailer = BlockFormat.readTrailer(file, address);
        return new Block(trailer, number -> Minipage.load(file, trailer, number, buffers)).withEveryColumn();
    }

    public void evict(long file) {
        trailers.asMap().keySet().removeIf(key -> key.file() == file);
        minipages.asMap().keySet().removeIf(key -> key.file() == file);
    }

    public void clear() {
        trailers.invalidateAll();
        minipages.invalidateAll();
        buffers.clear();
    }

    private Minipage minipage(long file, Supplier<OpenFile> opener, Outline outline, int number) {
        WeakReference<Minipage> shortcut = outline.shortcuts.get(number);
        Minipage known = shortcut == null ? null : shortcut.get();
        if (known != null
                && ThreadLocalRandom.current().nextInt(USES_PER_LOOKUP) > 0
                && known.pins().tryPin()) {
            return known;
        }
        Minipage page = lookUp(file, opener, outline.trailer, number);
        if (!page.equals(known)) {
            outline.shortcuts.set(number, new WeakReference<>(page));
        }
        return page;
    }

    /** Readers who miss together each load it, and the last copy stays. */
    private Minipage lookUp(long file, Supplier<OpenFile> opener, Trailer trailer, int number) {
        Key key = new Key(file, trailer.part(number).address().offset());
        Minipage page = minipages.getIfPresent(key);
        if (page == null || !page.pins().tryPin()) {
            try (OpenFile open = opener.get()) {
                page = Minipage.load(open, trailer, number, buffers);
            }
            page.pins().pin();
            minipages.put(key, page);
        }
        return page;
    }
}
