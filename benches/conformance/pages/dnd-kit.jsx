import { closestCenter, DndContext, useDraggable, useDroppable } from "@dnd-kit/core";
import { arrayMove, SortableContext, useSortable, verticalListSortingStrategy } from "@dnd-kit/sortable";
import { CSS } from "@dnd-kit/utilities";
import { mount, PlainText } from "./react.jsx";
import "./headless.css";

const Card = ({ id, drag: { setNodeRef, transform, transition, attributes, listeners } }) => (
  <div
    ref={setNodeRef}
    className="card"
    style={{ transform: CSS.Translate.toString(transform), transition }}
    {...attributes}
    {...listeners}
  >
    {id}
  </div>
);
const Sortable = ({ id }) => <Card id={id} drag={useSortable({ id })} />;
const Draggable = ({ id }) => <Card id={id} drag={useDraggable({ id })} />;
const Column = ({ id, children }) => (
  <section ref={useDroppable({ id }).setNodeRef} id={id} className="card">
    <h2>{id}</h2>
    {children}
  </section>
);

mount(
  { Text: PlainText },
  {
    drag: ({ value, set }) => (
      <DndContext
        collisionDetection={closestCenter}
        onDragEnd={({ active, over }) =>
          over && set(arrayMove(value, value.indexOf(active.id), value.indexOf(over.id)))
        }
      >
        <SortableContext items={value} strategy={verticalListSortingStrategy}>
          {value.map((id) => (
            <Sortable key={id} id={id} />
          ))}
        </SortableContext>
      </DndContext>
    ),
    drop: ({ value, set }) => (
      <DndContext onDragEnd={({ over }) => set(over?.id)}>
        {!value && <Draggable id="Plan" />}
        {["Doing", "Done"].map((id) => (
          <Column key={id} id={id}>
            {value === id && <Draggable id="Plan" />}
          </Column>
        ))}
      </DndContext>
    ),
  },
);
