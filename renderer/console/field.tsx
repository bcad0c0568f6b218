import type { ComponentChildren, JSX } from "preact";

interface Props {
  /** Of the input that the label names. */
  id: string;
  label: string;
  hint?: string;
  children: ComponentChildren;
}

/** A row of a form. */
export function Field({ id, label, hint, children }: Props): JSX.Element {
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

type SelectProps = { choices: Record<string, string>; value: string; change: (value: string) => void };

/** `choices` gives the words for each value. */
export function Select({ choices, change, ...rest }: SelectProps & { id: string }): JSX.Element {
  return (
    <select {...rest} onChange={({ currentTarget }) => change(currentTarget.value)}>
      {Object.entries(choices).map(([value, words]) => (
        <option key={value} value={value}>
          {words}
        </option>
      ))}
    </select>
  );
}

export function SelectField({ id, label, hint, ...select }: Omit<Props, "children"> & SelectProps): JSX.Element {
  return (
    <Field id={id} label={label} hint={hint}>
      <Select id={id} {...select} />
    </Field>
  );
}

export function Switch({
  change,
  ...rest
}: {
  id: string;
  checked: boolean;
  change: (checked: boolean) => void;
}): JSX.Element {
  return <input {...rest} type="checkbox" role="switch" onChange={() => change(!rest.checked)} />;
}

/** A handler for an input that the page holds the value of. */
export const onInput =
  (change: (typed: string) => void) =>
  ({ currentTarget }: { currentTarget: { value: string } }): void =>
    change(currentTarget.value);

/** A handler for a form that the page deals with itself. */
export const onSubmit =
  (submit: () => unknown) =>
  (event: Event): void => {
    event.preventDefault();
    void submit();
  };
