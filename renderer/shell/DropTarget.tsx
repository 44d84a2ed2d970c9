import { useEffect, useState, type ReactElement } from 'react';
import { openDropped } from '../ipc/requests';

/** Covers the window while files are dragged over it, and opens the one that is dropped. */
export function DropTarget(): ReactElement | null {
  const [dragging, setDragging] = useState(false);

  useEffect(() => {
    const listening = new AbortController();
    const onFiles = (type: 'dragenter' | 'dragover' | 'drop', act: (files: FileList) => void): void =>
      window.addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes('Files')) return;
          event.preventDefault();
          event.stopPropagation();
          act(event.dataTransfer.files);
        },
        { capture: true, signal: listening.signal },
      );
    // The cover becomes the target in mid-drag, and a drop is lost unless entering it is accepted too.
    onFiles('dragenter', () => setDragging(true));
    onFiles('dragover', () => setDragging(true));
    onFiles('drop', ([file]) => {
      setDragging(false);
      if (file) void openDropped(file);
    });
    return () => listening.abort();
  }, []);

  if (!dragging) return null;
  return (
    <div className="drop-target" onDragLeave={() => setDragging(false)}>
      Drop a job or a folder to open it, or a file of rows to import it
    </div>
  );
}
