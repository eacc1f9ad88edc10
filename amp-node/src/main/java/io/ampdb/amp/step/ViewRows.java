package io.ampdb.amp.step;

import com.google.common.base.Preconditions;
import com.google.protobuf.ByteString;
import io.ampdb.common.model.ModelCodec;
import io.ampdb.common.model.catalog.Catalog;
import io.ampdb.common.model.dictionary.AmpView;
import io.ampdb.common.model.dictionary.PeView;
import io.ampdb.common.model.dictionary.SystemView;
import io.ampdb.common.model.dictionary.ViewAlias;
import io.ampdb.common.model.rights.Securable;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.ColumnBatches;
import io.ampdb.proto.transaction.RunStep;
import java.util.Set;
import java.util.function.Predicate;

/** This AMP's rows of the dictionary's views, as far as the step's user may see them. */
record ViewRows(Engine engine, Catalog catalog, RunStep request) {
    Batch of(SystemView view) {
        return switch (view.source()) {
            case ViewAlias _ -> throw new IllegalStateException("An alias is no source");
            case PeView _ -> {
                Preconditions.checkState(request.hasRows(), "The PE sent no rows of %s", view);
                yield ColumnBatches.decode(request.getRows());
            }
            case AmpView.ALL_SPACE ->
                engine.spaces.allSpace(catalog, visibleIn(view)).rows();
            case AmpView.DISK_SPACE ->
                engine.spaces.diskSpace(catalog, visibleIn(view)).rows();
            case AmpView.TABLE_SIZE ->
                engine.spaces.tableSizes(catalog, visibleIn(view)).rows();
            case AmpView.DISK_WRITES -> engine.vitals().diskWrites();
            case AmpView.LOCKS ->
                LockRows.of(engine.membership.ampNumber(), engine.transactions.lockEntries(), catalog, visibleIn(view));
        };
    }

    private Predicate<Securable> visibleIn(SystemView view) {
        ByteString visible = request.getVisibleMap().get(view.viewName());
        return visible == null ? _ -> true : Set.of(ModelCodec.decode(visible, Securable[].class))::contains;
    }
}
