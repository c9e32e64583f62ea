import { memo, useCallback, useMemo } from 'react';

type Props = { label: string };

const label = 'none';

export const Pill = ({ label }: Props) => <label>{label}</label>;

/** One row. */
export const Row = memo(
  forwardRef((props: Props, ref) => {
    const width = useMemo(() => props.label.length, [props]);
    const onClick = useCallback(() => alert(width), [width]);
    return <Pill label={label} onClick={onClick} />;
  }),
);

export default function Table() {
  return <p>It's a <Row label="row" /></p>;
}
