package io.ampdb.amp.storage.block;

import java.util.BitSet;
import java.util.List;

/**
 * The rows of one block that some lists of masks hide. Neither part changes.
 *
 * @param maskEditions name the lists without keeping them in memory
 */
public record HiddenRows(List<Long> maskEditions, BitSet rows) {}
