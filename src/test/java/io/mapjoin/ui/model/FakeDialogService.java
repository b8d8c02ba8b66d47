package io.mapjoin.ui.model;

import io.mapjoin.error.MapJoinException;
import java.util.ArrayList;
import java.util.List;

/** Records the title of each dialog and answers every choice with {@code answerIndex}. */
public final class FakeDialogService implements DialogService {
    public static final int CANCEL = -1;

    public final List<String> titles = new ArrayList<>();
    public int answerIndex;

    @Override
    public int showChoice(String title, String text, String... actionLabels) {
        titles.add(title);
        return answerIndex;
    }

    @Override
    public void showError(String title, MapJoinException error) {
        titles.add(title);
    }
}
