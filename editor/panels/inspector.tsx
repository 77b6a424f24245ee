import { Unlink } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import type { JSX } from "preact";
import type { BlendMode, Layer, MapObject, TileMap } from "tilewright";
import { detachTemplate } from "tilewright/project";
import { IconButton } from "../controls/button.tsx";
import { Check, ColorInput, NumberInput, Row, Select, TextInput } from "../controls/fields.tsx";
import { Tabs } from "../controls/tabs.tsx";
import { ImageLayerDialog } from "../dialogs/image-layer.tsx";
import { MakeTemplateDialog } from "../dialogs/make-template.tsx";
import { ResizeDialog } from "../dialogs/resize.tsx";
import { offeredTo } from "../light/light-object.ts";
import { dialog, drawing, inspected, shorten } from "../state/app.ts";
import type { Session } from "../state/session.ts";
import { placeText } from "../tools/place-objects.ts";
import { tool } from "../tools/toolbox.ts";
import { nameOf } from "../workspace/workspace.ts";
import { bind, ClassRow } from "./binding.tsx";
import { PropertyList } from "./property-list.tsx";

const BLEND_MODES =
  "normal add multiply screen overlay darken lighten color-dodge color-burn hard-light soft-light difference exclusion".split(
    " ",
  ) as BlendMode[];

/** The fields and custom properties of the map, the selected layer or the selected object. */
export function Inspector({ session }: { session: Session }): JSX.Element {
  const [map, layer, objects] = [session.watch(), session.layer.value, session.objects.value];
  // Not a signal effect, which waits for a frame: keys that are typed before it would be taken as shortcuts.
  useLayoutEffect(() => {
    if (objects.length > 0) inspected.value = "Object";
    else if (inspected.peek() === "Object") inspected.value = "Layer";
  }, [objects]);
  const tab = inspected.value;
  const thing = { Map: map, Layer: layer, Object: objects.length === 1 ? objects[0] : undefined }[tab];
  return (
    <section class="inspector" aria-label="Properties">
      <Tabs
        label="Properties of"
        names={["Map", "Layer", "Object"] as const}
        value={tab}
        onChange={(name) => (inspected.value = name)}
      />
      <div class="fields" role="tabpanel" aria-label={tab}>
        {tab === "Map" && <MapFields session={session} map={map} />}
        {tab === "Layer" && layer && <LayerFields key={layer} session={session} layer={layer} />}
        {tab === "Object" && objects.length === 1 && (
          <ObjectFields key={objects[0]} session={session} object={objects[0]!} />
        )}
        {thing ? (
          <PropertyList
            key={thing}
            session={session}
            owners={[thing]}
            offered={tab === "Object" ? offeredTo(map, objects[0]!) : []}
          />
        ) : (
          <p class="empty">
            {objects.length > 1 ? `${objects.length} objects are selected.` : "Nothing is selected."}
          </p>
        )}
      </div>
    </section>
  );
}

function MapFields({ session, map }: { session: Session; map: TileMap }): JSX.Element {
  session.watch();
  return (
    <>
      <Row caption="Grid">
        {map.orientation}, {map.tileWidth} × {map.tileHeight} px
      </Row>
      <Row caption="Size">
        <span>{map.infinite ? "Infinite" : `${map.width} × ${map.height}`}</span>
        {!map.infinite && (
          <button type="button" onClick={() => (dialog.value = <ResizeDialog session={session} />)}>
            Resize…
          </button>
        )}
      </Row>
      <Row caption="Background">
        <ColorInput {...bind(session, map, "backgroundColor", "Background")} />
      </Row>
      <ClassRow session={session} thing={map} use="map" />
    </>
  );
}

function LayerFields({ session, layer }: { session: Session; layer: Layer }): JSX.Element {
  session.watch();
  const { properties } = layer;
  const stated = properties.get("role");
  const setRole = (role: string): void =>
    void session.edit("Change role", () => (role ? properties.set("role", role) : properties.delete("role")));
  const setSorting = (sorting: string): void =>
    void session.edit(
      "Change sorting",
      () => (layer.ysort = sorting === "" ? undefined : sorting === "true"),
    );
  return (
    <>
      <Row caption="Name">
        <TextInput {...bind(session, layer, "name", "Layer name")} />
      </Row>
      {layer.type === "image" && (
        <>
          <Row caption="Image">
            <button
              type="button"
              class="wide"
              onClick={() => (dialog.value = <ImageLayerDialog session={session} layer={layer} />)}
            >
              <span class="name">
                {layer.image ? nameOf(layer.image.location ?? "Embedded") : "Choose an image…"}
              </span>
            </button>
          </Row>
          <Row caption="Repeat">
            <Check {...bind(session, layer, "repeatX", "Across")} />
            <Check {...bind(session, layer, "repeatY", "Down")} />
          </Row>
        </>
      )}
      <Row caption="Opacity, %">
        <NumberInput
          label="Opacity"
          min={0}
          max={100}
          value={Math.round(layer.opacity * 100)}
          onChange={(percent) => session.edit("Change opacity", () => (layer.opacity = percent / 100))}
        />
      </Row>
      <Row caption="Role">
        <Select
          label="Role"
          value={typeof stated === "string" ? stated : ""}
          onChange={setRole}
          choices={[
            ["", stated || !layer.role ? "By its name" : `(${layer.role})`],
            "ground",
            "objects",
            "overhead",
            "collision",
          ]}
        />
      </Row>
      {layer.type !== "group" && (
        <Row caption="Elevation">
          <NumberInput {...bind(session, layer, "elevation", "Elevation")} />
        </Row>
      )}
      <Row caption="Y-sorting">
        <Select
          label="Y-sorting"
          value={String(layer.ysort ?? "")}
          onChange={setSorting}
          choices={[
            ["", "Default"],
            ["true", "Sorted with actors"],
            ["false", "Flat"],
          ]}
        />
      </Row>
      <Row caption="Offset">
        <NumberInput {...bind(session, layer, "offsetX", "Offset x")} />
        <NumberInput {...bind(session, layer, "offsetY", "Offset y")} />
      </Row>
      <Row caption="Parallax">
        <NumberInput {...bind(session, layer, "parallaxX", "Parallax x")} />
        <NumberInput {...bind(session, layer, "parallaxY", "Parallax y")} />
      </Row>
      <Row caption="Tint">
        <ColorInput {...bind(session, layer, "tint", "Tint")} />
      </Row>
      <Row caption="Blend">
        <Select {...bind(session, layer, "blendMode", "Blend mode")} choices={BLEND_MODES} />
      </Row>
      <ClassRow session={session} thing={layer} use="layer" />
    </>
  );
}

function ObjectFields({ session, object }: { session: Session; object: MapObject }): JSX.Element {
  session.watch();
  const { text, shape, id, template } = object;
  // Text that has just been placed is about to be typed, and the keys would otherwise be shortcuts.
  const isFresh = tool.value === placeText && !drawing.value && text !== undefined;
  const restyle = (change: Partial<NonNullable<typeof text>>): void =>
    void session.edit("Change text", () => (object.text = { ...text!, ...change }));
  return (
    <>
      <Row caption="Shape">
        {shape}, id {id}
      </Row>
      <Row caption="Name">
        <TextInput {...bind(session, object, "name", "Object name")} />
      </Row>
      <ClassRow session={session} thing={object} use="object" />
      <Row caption="Position">
        <NumberInput {...bind(session, object, "x", "x")} />
        <NumberInput {...bind(session, object, "y", "y")} />
      </Row>
      {shape !== "point" && object.points.length === 0 && (
        <Row caption="Size">
          <NumberInput min={0} {...bind(session, object, "width", "Width")} />
          <NumberInput min={0} {...bind(session, object, "height", "Height")} />
        </Row>
      )}
      <Row caption="Rotation">
        <NumberInput {...bind(session, object, "rotation", "Rotation")} />
        <Check {...bind(session, object, "visible", "Visible")} />
      </Row>
      <Row caption="Template">
        {template ? (
          <>
            <span class="name" title={shorten(template.location)}>
              {nameOf(template.location)}
            </span>
            <IconButton
              icon={Unlink}
              label="Detach from the template"
              onClick={() => session.edit("Detach from the template", () => detachTemplate(object))}
            />
          </>
        ) : (
          <button
            type="button"
            class="wide"
            aria-label="Save as a template…"
            title="Save as a template"
            onClick={() => (dialog.value = <MakeTemplateDialog session={session} object={object} />)}
          >
            Save as…
          </button>
        )}
      </Row>
      {text && (
        <>
          <Row caption="Text">
            <TextInput
              label="Text"
              multiline
              focused={isFresh}
              value={text.text}
              onChange={(words) => restyle({ text: words })}
            />
          </Row>
          <Row caption="Font">
            <NumberInput
              label="Font size"
              whole
              min={1}
              value={text.fontSize ?? 16}
              onChange={(fontSize) => restyle({ fontSize })}
            />
            <ColorInput
              label="Text colour"
              required
              value={text.color ?? "#000000"}
              onChange={(color) => restyle({ color })}
            />
          </Row>
        </>
      )}
    </>
  );
}
